type Echo struct {
	sum   int
	label string
}

func Constructor(start int, label string) Echo { return Echo{start, label} }

func (this *Echo) Add(x int)                                      { this.sum += x }
func (this *Echo) Total() int                                     { return this.sum }
func (this Echo) GetLabel() string                                { return this.label }
func (this *Echo) EchoLongs(a []int64) []int64                    { return append([]int64(nil), a...) }
func (this *Echo) EchoDoubles(a [][]float64) [][]float64          { return a }
func (this *Echo) EchoBool(a bool) bool                           { return a }
func (this *Echo) EchoChar(a byte) rune                           { return rune(a) }
func (this *Echo) EchoChars(a [][]byte) [][]byte                  { return a }
func (this *Echo) EchoStrings(a []string) []string                { return a }
func (this *Echo) EchoList(a *ListNode) *ListNode                 { return a }
func (this *Echo) EchoLists(a []*ListNode) []*ListNode            { return a }
func (this *Echo) EchoMap(a map[string]int) map[string]int        { return a }
func (this *Echo) EchoNested(a map[int][]string) map[int][]string { return a }

func (this *Echo) EchoTree(a *TreeNode) *TreeNode {
	if a == nil {
		return nil
	}
	return &TreeNode{a.Val, this.EchoTree(a.Left), this.EchoTree(a.Right)}
}
