// Package faulttest holds the tests that kill and flood the real binary while
// people play on it. docs/faults.md says what they promise.
package faulttest
