package main

// A gateError says that a gate which the user asked for has failed, though the work itself went well. It exits with status 3.
type gateError struct{ error }
