class Echo:
    def __init__(self, start: int, label: str):
        self.sum = start
        self.label = label

    def add(self, x: int) -> None:
        self.sum += x
        return self.sum

    def total(self) -> int:
        return self.sum

    def get_label(self) -> str:
        return self.label

    def echoDoubles(self, a: List[List[float]]) -> List[List[float]]:
        assert all(isinstance(x, float) for row in a for x in row)
        return a

    def echoList(self, a: ListNode | None) -> ListNode | None:
        return a and ListNode(a.val, self.echoList(a.next))

    def echoTree(self, a: Optional[TreeNode]) -> Optional[TreeNode]:
        return a and TreeNode(a.val, self.echoTree(a.left), self.echoTree(a.right))

    def echoNested(self, a: Dict[int, List[str]]) -> Dict[int, List[str]]:
        return {key + 0: deque(words) for key, words in a.items()}

    def echoStrings(self, a):
        if a:
            return a

    def same(self, a):
        return a

    echoLongs = echoBool = echoChar = echoChars = echoLists = echoMap = same


echo = Echo(1, "")
echo.add(2)
print(echo.total())
