package errors // import "errors"

type message struct{ text string }

func (m *message) Error() string { return m.text }

func New(text string) error { return &message{text} }
