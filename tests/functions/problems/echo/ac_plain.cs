public class Echo {
    int total;
    string label;

    public Echo(int start, string label) { total = start; this.label = label; }
    public void Add(int x) { total += x; }
    public int Total() => total;
    public string GetLabel() => label;
    public long[] EchoLongs(long[] a) => a;
    public IList<IList<double>> EchoDoubles(IList<IList<double>> a) => a;
    public bool EchoBool(bool a) => a;
    public char EchoChar(char a) => a;
    public char[][] EchoChars(char[][] a) => a;
    public IEnumerable<string> EchoStrings(List<string> a) => a.Select(word => word);
    public ListNode EchoList(ListNode a) => a == null ? null : new ListNode(a.val, EchoList(a.next));
    public ListNode[] EchoLists(ListNode[] a) => a;
    public TreeNode EchoTree(TreeNode a) => a == null ? null : new TreeNode(a.val, EchoTree(a.left), EchoTree(a.right));
    public IDictionary<string, int> EchoMap(IDictionary<string, int> a) => a;
    public Dictionary<int, string[]> EchoNested(Dictionary<int, string[]> a) => a;
}
