// Package browsertest tests the web client as people use it: in real Chromium,
// with a profile for each person, against the real binary.
//
// Every test also fails if a page logs an error, which includes a violation of
// the Content-Security-Policy.
package browsertest
