class Echo {
    private int total;
    private final String label;

    public Echo(int start, String label) { total = start; this.label = label; }
    public void add(int x) { total += x; }
    public int total() { return total; }
    public String getLabel() { return label; }
    public long[] echoLongs(long[] a) { return a; }
    public List<List<Double>> echoDoubles(List<List<Double>> a) { return a; }
    public boolean echoBool(boolean a) { return a; }
    public char echoChar(char a) { return a; }
    public char[][] echoChars(char[][] a) { return a; }
    public Stream<String> echoStrings(String[] a) { return Arrays.stream(a); }
    public ListNode echoList(ListNode a) { return a == null ? null : new ListNode(a.val, echoList(a.next)); }
    public ListNode[] echoLists(ListNode[] a) { return a; }
    public TreeNode echoTree(TreeNode a) { return a == null ? null : new TreeNode(a.val, echoTree(a.left), echoTree(a.right)); }
    public Map<String, Integer> echoMap(Map<String, Integer> a) { return a; }
    public Map<Integer, String[]> echoNested(HashMap<Integer, String[]> a) { return a; }
}
