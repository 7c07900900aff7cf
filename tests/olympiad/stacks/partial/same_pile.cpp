// Does not check whether a move names the same pile twice.
#include <bits/stdc++.h>
using namespace std;

const int N = 100001;
int parent[N], offset[N], height[N];

int bottom(int card) {
    if (parent[card] == card) return card;
    int root = bottom(parent[card]);
    offset[card] += offset[parent[card]];
    return parent[card] = root;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    for (int i = 1; i <= n; i++) parent[i] = i, height[i] = 1;
    while (q--) {
        int kind, a, b;
        cin >> kind >> a >> b;
        int x = bottom(a), y = bottom(b);
        if (kind == 2) {
            cout << (x == y ? abs(offset[a] - offset[b]) - 1 : -1) << '\n';
        } else {
            parent[x] = y;
            offset[x] = height[y];
            height[y] += height[x];
        }
    }
}
