// Too much memory: a weight for every pair of states is 223 MiB at N = 50.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
const ll INF = 1e18;

int n;
char g[52][53];

int id(int y, int x, int v) { return (y * (n + 2) + x) * 2 + v; }
bool ok(int y, int x) { return y >= 1 && y <= n && x >= 1 && x <= n && g[y][x] != '1'; }
bool fits(int y, int x, int v) { return ok(y, x) && ok(y - v, x - !v) && ok(y + v, x + !v); }

int main() {
    cin >> n;
    for (int y = 1; y <= n; y++)
        for (int x = 1; x <= n; x++) cin >> g[y][x];

    int V = (n + 2) * (n + 2) * 2, s = 0, t = 0;
    vector<vector<ll>> w(V, vector<ll>(V, INF));
    int dy[] = {-1, 1, 0, 0}, dx[] = {0, 0, -1, 1};
    for (int y = 1; y <= n; y++)
        for (int x = 1; x <= n; x++)
            for (int v = 0; v < 2; v++) {
                if (!fits(y, x, v)) continue;
                string under = {g[y - v][x - !v], g[y][x], g[y + v][x + !v]};
                if (under == "BBB") s = id(y, x, v);
                if (under == "EEE") t = id(y, x, v);
                for (int d = 0; d < 4; d++)
                    if (fits(y + dy[d], x + dx[d], v)) w[id(y, x, v)][id(y + dy[d], x + dx[d], v)] = 1;
                if (fits(y - 1, x, 0) && fits(y, x, 0) && fits(y + 1, x, 0)) w[id(y, x, v)][id(y, x, !v)] = 1;
            }

    vector<ll> dist(V, INF);
    vector<bool> done(V);
    dist[s] = 0;
    for (int it = 0; it < V; it++) {
        int u = -1;
        for (int i = 0; i < V; i++)
            if (!done[i] && (u < 0 || dist[i] < dist[u])) u = i;
        done[u] = true;
        for (int i = 0; i < V; i++) dist[i] = min(dist[i], dist[u] + w[u][i]);
    }
    cout << (dist[t] == INF ? 0 : dist[t]) << endl;
}
