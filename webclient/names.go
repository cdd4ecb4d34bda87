package webclient

import (
	"math/rand/v2"
	"strings"
)

var (
	adjectives = strings.Fields(`Amber Bold Brave Breezy Bright Calm Clever Cosy Daring Eager Gentle Golden
		Happy Jolly Keen Kind Lively Lucky Mellow Merry Nimble Plucky Quick Quiet Snowy Sunny Swift Witty`)
	animals = strings.Fields(`Badger Beaver Bison Crane Falcon Ferret Finch Fox Gecko Hare Heron Ibis Koala Lemur
		Llama Lynx Marten Moose Newt Otter Owl Panda Puffin Raven Robin Seal Tapir Walrus Wombat Wren`)
)

// suggestName returns a name for a visitor who has not chosen one.
func suggestName() string {
	return adjectives[rand.N(len(adjectives))] + " " + animals[rand.N(len(animals))]
}
