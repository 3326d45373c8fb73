package price

import "testing"

func TestDiscounted(t *testing.T) {
	if got := Discounted(2000, 25); got != 1500 {
		t.Errorf("Discounted(2000, 25) = %d, want 1500", got)
	}
}
