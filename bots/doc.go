// Package bots plays tic-tac-toe as a client.
//
// A [Strategy] chooses moves, and [Play] plays one on any [protocol.Conn]: a
// socket from [protocol.Dial], or a server's own [InProcess] connection. A bot
// can do only what any client can do. [PlayLocal] plays two with no server.
package bots
