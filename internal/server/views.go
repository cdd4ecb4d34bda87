package server

// views is what the readers of pages and routes share.
type views struct{}
