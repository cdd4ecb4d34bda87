package pages

import "context"

// maxGuests is how many guest bots a page offers.
const maxGuests = 256

func (s *server) houseNames() (names []string) {
	for _, bot := range s.HouseBots {
		names = append(names, bot.Player.Name)
	}
	return names
}

// guestNames returns the connected bots. It may wait for other nodes.
func (s *server) guestNames(ctx context.Context) (names []string) {
	connected, _ := s.Hub.ConnectedBots(ctx)
	for _, bot := range connected[:min(len(connected), maxGuests)] {
		names = append(names, bot.Name)
	}
	return names
}
