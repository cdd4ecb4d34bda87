// Package powercut has only tests. They record what a server writes to SQLite's files and
// what it tells its clients, and check what a power cut at some moment could leave.
package powercut
