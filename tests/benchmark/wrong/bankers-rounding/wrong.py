# Uses round(), which takes a half to the even neighbour.
votes, in_favour = map(int, input().split())
print(round(100 * in_favour / votes))
