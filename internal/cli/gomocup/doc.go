// Package gomocup speaks the Gomocup (Piskvork) protocol, by which a manager
// program plays an engine over its standard input and output. [Engine] is one
// side, and [Manager] the other. docs/engine.md lists the commands.
package gomocup
