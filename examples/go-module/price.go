// Package price has a fault on purpose, for the Go server to find.
package price

// Discounted takes percent off a price in cents.
func Discounted(cents, percent int) int {
	return cents - percent/100*cents
}
