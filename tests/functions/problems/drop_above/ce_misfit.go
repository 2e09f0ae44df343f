func dropAbove(values []int, limit int) []int {
	return values
}
