class Echo {
    constructor(private sum: number, private readonly label: string) {}

    add(x: number): void { this.sum += x; }
    total(): number { return this.sum; }
    getLabel(): string { return this.label; }
    echoLongs(a: bigint[]): bigint[] { return a; }
    echoDoubles(a: number[][]): Float64Array[] { return a.map((row) => Float64Array.from(row)); }
    echoBool(a: boolean): boolean { return a; }
    echoChar(a: string): string { return a; }
    echoChars(a: string[][]): string[][] { return a; }
    echoStrings(a: readonly string[]): Set<string> { return new Set(a); }
    echoLists(a: Array<ListNode | null>): Array<ListNode | null> { return a; }
    echoMap(a: { [key: string]: number }): Map<string, number> { return new Map(Object.entries(a)); }
    echoNested(a: Record<number, string[]>): Record<number, string[]> { return a; }

    echoList(a: ListNode | null): ListNode | null {
        return a && new ListNode(a.val, this.echoList(a.next));
    }

    echoTree(a: TreeNode | null): TreeNode | null {
        return a && new TreeNode(a.val, this.echoTree(a.left), this.echoTree(a.right));
    }
}
