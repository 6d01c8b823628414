package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

// A meter shares stderr between a progress bar, drawn only on a terminal, and notices.
type meter struct {
	mu    sync.Mutex
	w     io.Writer
	stage string
	bar   *progressbar.ProgressBar
}

func newMeter(w io.Writer) *meter { return &meter{w: w} }

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

func (m *meter) show(p index.Progress) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if p.Stage != m.stage {
		m.erase()
		if m.stage = p.Stage; isTerminal(m.w) {
			m.bar = progressbar.NewOptions64(max(1, p.Total), progressbar.OptionSetWriter(m.w),
				progressbar.OptionSetDescription(fmt.Sprintf("%-9s", p.Stage)), progressbar.OptionShowBytes(p.Stage == "reading"),
				progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		}
	}
	if m.bar != nil {
		if m.bar.GetMax64() < p.Total {
			m.bar.ChangeMax64(p.Total)
		}
		_ = m.bar.Set64(p.Done) // a bar that cannot be drawn is no failure
	}
}

func (m *meter) erase() {
	if m.bar != nil {
		_ = m.bar.Clear()
	}
	m.bar, m.stage = nil, ""
}

// clear takes the bar off the screen, before results are printed.
func (m *meter) clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.erase()
}

func (m *meter) notice(format string, args ...any) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.bar != nil {
		_ = m.bar.Clear()
	}
	fmt.Fprintln(m.w, "perflore:", present.Printable(fmt.Sprintf(format, args...)))
}

// logger turns the index's log into plain notices.
func (m *meter) logger() *slog.Logger { return slog.New(noticeHandler{m}) }

type noticeHandler struct{ m *meter }

func (noticeHandler) Enabled(_ context.Context, l slog.Level) bool { return l >= slog.LevelInfo }
func (h noticeHandler) WithAttrs([]slog.Attr) slog.Handler         { return h }
func (h noticeHandler) WithGroup(string) slog.Handler              { return h }

func (h noticeHandler) Handle(_ context.Context, r slog.Record) error {
	text := r.Message
	r.Attrs(func(a slog.Attr) bool {
		if value := a.Value.String(); value != "" {
			text += fmt.Sprintf("; %s: %s", a.Key, value)
		}
		return true
	})
	h.m.notice("%s", text)
	return nil
}
