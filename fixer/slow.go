package fixer

// Slow is a Fixer that takes seconds over a site. It is asked about one at a
// time, so that its first candidates do not wait for the others.
type Slow interface {
	Dawdles()
}
