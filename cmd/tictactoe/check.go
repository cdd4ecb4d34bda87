package main

import "github.com/tictactoe/tictactoe/internal/cli/boardfile"

type checkCommand struct {
	boardSources
}

func (f *checkCommand) Run(c console) error {
	return f.answerEach(c, func(document boardfile.Document) (any, bool) {
		verdict := document.Check()
		return verdict, verdict.Error == ""
	})
}
