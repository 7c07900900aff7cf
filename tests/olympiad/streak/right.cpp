// A segment tree whose nodes keep their sum and their best prefix, suffix and streak.
#include <bits/stdc++.h>
using namespace std;

using Total = long long;

struct Node {
    Total sum, prefix, suffix, best;
};

Node tree[1 << 18];
int card[100001];

Node leaf(Total v) { return {v, v, v, v}; }

Node join(const Node &a, const Node &b) {
    return {a.sum + b.sum, max(a.prefix, a.sum + b.prefix), max(b.suffix, b.sum + a.suffix),
            max({a.best, b.best, a.suffix + b.prefix})};
}

void build(int x, int lo, int hi) {
    if (lo == hi) {
        tree[x] = leaf(card[lo]);
        return;
    }
    int mid = (lo + hi) / 2;
    build(2 * x, lo, mid);
    build(2 * x + 1, mid + 1, hi);
    tree[x] = join(tree[2 * x], tree[2 * x + 1]);
}

void update(int x, int lo, int hi, int i, int v) {
    if (lo == hi) {
        tree[x] = leaf(v);
        return;
    }
    int mid = (lo + hi) / 2;
    if (i <= mid) update(2 * x, lo, mid, i, v);
    else update(2 * x + 1, mid + 1, hi, i, v);
    tree[x] = join(tree[2 * x], tree[2 * x + 1]);
}

Node ask(int x, int lo, int hi, int l, int r) {
    if (l <= lo && hi <= r) return tree[x];
    int mid = (lo + hi) / 2;
    if (r <= mid) return ask(2 * x, lo, mid, l, r);
    if (l > mid) return ask(2 * x + 1, mid + 1, hi, l, r);
    return join(ask(2 * x, lo, mid, l, r), ask(2 * x + 1, mid + 1, hi, l, r));
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    for (int i = 1; i <= n; i++) cin >> card[i];
    build(1, 1, n);
    while (q--) {
        int kind, x, y;
        cin >> kind >> x >> y;
        if (kind == 1) update(1, 1, n, x, y);
        else cout << ask(1, 1, n, x, y).best << '\n';
    }
}
