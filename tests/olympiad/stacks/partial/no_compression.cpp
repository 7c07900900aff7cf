// Never shortens the paths in its disjoint sets, which is too slow when they are deep.
#include <bits/stdc++.h>
using namespace std;

const int N = 100001;
int parent[N], offset[N], height[N];

pair<int, int> locate(int card) {
    int below = 0;
    for (; parent[card] != card; card = parent[card]) below += offset[card];
    return {card, below};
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
        auto [x, i] = locate(a);
        auto [y, j] = locate(b);
        if (kind == 2) {
            cout << (x == y ? abs(i - j) - 1 : -1) << '\n';
        } else if (x != y) {
            parent[x] = y;
            offset[x] = height[y];
            height[y] += height[x];
        }
    }
}
