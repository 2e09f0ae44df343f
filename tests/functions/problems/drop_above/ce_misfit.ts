function dropAbove(head: number[], limit: number): number[] {
    return head.filter((value) => value <= limit);
}
