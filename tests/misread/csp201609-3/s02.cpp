#include <cstdio>
struct M { int a, h; } s[2][12];
int cnt[2];
void kill(int p, int k) {
    for (int i = k; i < cnt[p]; i++) s[p][i] = s[p][i + 1];
    cnt[p]--;
}
int main() {
    int n, p = 0;
    char op[16];
    s[0][0].h = s[1][0].h = 30;
    scanf("%d", &n);
    while (n--) {
        scanf("%s", op);
        if (op[0] == 's') {
            int k, a, h;
            scanf("%d%d%d", &k, &a, &h);
            for (int i = k; i <= cnt[p]; i++) s[p][i + 1] = s[p][i];
            s[p][k].a = a; s[p][k].h = h;
            cnt[p]++;
        } else if (op[0] == 'a') {
            int x, y;
            scanf("%d%d", &x, &y);
            s[p][x].h -= s[!p][y].a;
            s[!p][y].h -= s[p][x].a;
            if (s[p][x].h <= 0) kill(p, x);
            if (y && s[!p][y].h <= 0) kill(!p, y);
        } else p = !p;
    }
    printf("%d\n", s[1][0].h <= 0 ? 1 : s[0][0].h <= 0 ? -1 : 0);
    for (p = 0; p < 2; p++) {
        printf("%d\n%d", s[p][0].h, cnt[p]);
        for (int i = 1; i <= cnt[p]; i++) printf(" %d", s[p][i].h);
        puts("");
    }
}
