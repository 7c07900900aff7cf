// Changes one card at a time, which is too slow for long changes.
#include <bits/stdc++.h>
using namespace std;

struct Node {
    int length, prefix, suffix, best;
};

Node tree[800005];

Node join(Node a, Node b) {
    return {a.length + b.length, a.prefix == a.length ? a.length + b.prefix : a.prefix,
            b.suffix == b.length ? b.length + a.suffix : b.suffix,
            max({a.best, b.best, a.suffix + b.prefix})};
}

void mark(int v, int lo, int hi, int at, int rises) {
    if (lo == hi) {
        tree[v] = {1, rises, rises, rises};
        return;
    }
    int mid = (lo + hi) / 2;
    if (at <= mid) mark(2 * v, lo, mid, at, rises);
    else mark(2 * v + 1, mid + 1, hi, at, rises);
    tree[v] = join(tree[2 * v], tree[2 * v + 1]);
}

Node ask(int v, int lo, int hi, int l, int r) {
    if (r < lo || hi < l) return {0, 0, 0, 0};
    if (l <= lo && hi <= r) return tree[v];
    int mid = (lo + hi) / 2;
    return join(ask(2 * v, lo, mid, l, r), ask(2 * v + 1, mid + 1, hi, l, r));
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    vector<long long> step(n + 2);
    auto add = [&](int at, int d) {
        step[at] += d;
        if (at <= n) mark(1, 1, n, at, at > 1 && step[at] > 0);
    };
    for (int i = 1, previous = 0, rank; i <= n; i++) {
        cin >> rank;
        add(i, rank - previous);
        previous = rank;
    }
    while (q--) {
        int kind, l, r, d;
        cin >> kind >> l >> r;
        if (kind == 1) {
            cin >> d;
            for (int i = l; i <= r; i++) {
                add(i, d);
                add(i + 1, -d);
            }
        } else {
            cout << ask(1, 1, n, l + 1, r).best + 1 << '\n';
        }
    }
}
