#include <cstdio>
#include <cstring>
struct Side {
    int hero = 30, n = 0, at[10] = {}, hp[10] = {};
    void add(int p, int a, int h) {
        for (int i = ++n; i > p; i--) at[i] = at[i - 1], hp[i] = hp[i - 1];
        at[p] = a, hp[p] = h;
    }
    void hurt(int p, int d) {
        if (p == 0) { hero -= d; return; }
        hp[p] -= d;
        if (hp[p] > 0) return;
        for (int i = p; i < n; i++) at[i] = at[i + 1], hp[i] = hp[i + 1];
        n--;
    }
    void print() {
        printf("%d\n%d", hero, n);
        for (int i = 1; i <= n; i++) printf(" %d", hp[i]);
        printf("\n");
    }
} P, Q;
int main() {
    Side *me = &P, *you = &Q;
    int T, a, b, c;
    char buf[20];
    for (scanf("%d", &T); T > 0; T--) {
        scanf("%s", buf);
        if (!strcmp(buf, "summon")) {
            scanf("%d %d %d", &a, &b, &c);
            me->add(a, b, c);
        } else if (!strcmp(buf, "attack")) {
            scanf("%d %d", &a, &b);
            me->hurt(a, you->at[b]);
            you->hurt(b, me->at[a]);
        } else { Side *t = me; me = you; you = t; }
    }
    puts(Q.hero <= 0 ? "1" : P.hero <= 0 ? "-1" : "0");
    P.print();
    Q.print();
}
