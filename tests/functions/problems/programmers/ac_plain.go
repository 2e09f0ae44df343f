import "fmt"

func solution(rows [][]int, words []string, offset int64) []int64 {
	var answer []int64
	for i, row := range rows {
		sum := len(words[i])
		for _, value := range row {
			sum += value
		}
		if fmt.Println(sum); words[i] != "" {
			answer = append(answer, int64(sum)+offset)
		}
	}
	return answer
}
