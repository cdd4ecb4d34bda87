// Package race tells a test whether it runs under the race detector.
package race
