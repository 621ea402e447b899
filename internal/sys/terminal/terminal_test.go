package terminal

import (
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestTextCannotDriveTheTerminal(t *testing.T) {
	const text = "é\x1b[2J\nforged"
	for palette, want := range map[Palette]string{false: `é\x1b[2J\nforged`, true: "\x1b[32m" + `é\x1b[2J\nforged` + "\x1b[0m"} {
		if got := palette.Paint(Green, text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFileGetsNeitherColourNorProgress(t *testing.T) {
	file, err := os.CreateTemp(t.TempDir(), "")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	progress := StartProgress(file)
	progress.Show("reading")
	progress.Stop()
	if bool(PaletteFor(file)) || progress != nil {
		t.Error("a file was taken for a terminal")
	}
}

func TestProgressAppearsAfterTwoSecondsAndLeavesNothing(t *testing.T) {
	for took, want := range map[time.Duration]string{
		1900 * time.Millisecond: "",
		2100 * time.Millisecond: clearLine + `2s reading a\nb/and` + clearLine,
	} {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			progress := startProgress(&out, 20)
			progress.Show("reading %s", "a\nb/and-a-long-name")
			time.Sleep(took)
			progress.Stop()
			progress.Stop()
			if out.String() != want {
				t.Errorf("after %s: got %q, want %q", took, out.String(), want)
			}
		})
	}
}
