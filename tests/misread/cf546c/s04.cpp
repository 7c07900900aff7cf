#include <cstdio>
#include <vector>
using std::vector;
vector<int> readHand() {
    int k;
    scanf("%d", &k);
    vector<int> h(k);
    for (int &c : h) scanf("%d", &c);
    return h;
}
int main() {
    int n;
    scanf("%d", &n);
    vector<int> p0 = readHand(), q0 = readHand();
    vector<int> p = p0, q = q0;
    long long fights = 0;
    while (!p.empty() && !q.empty()) {
        int c = p[0], d = q[0];
        p.erase(p.begin());
        q.erase(q.begin());
        if (c > d) { p.push_back(d); p.push_back(c); }
        else { q.push_back(c); q.push_back(d); }
        ++fights;
        if (p == p0 && q == q0) { puts("-1"); return 0; }
    }
    printf("%lld %d\n", fights, p.empty() ? 2 : 1);
}
