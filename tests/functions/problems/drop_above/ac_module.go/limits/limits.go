package limits

func IsAbove(value, limit int) bool { return value > limit }
