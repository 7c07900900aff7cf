#include <bits/stdc++.h>
using namespace std;
char sa[200], sb[200];
stack<int> st;
deque<int> A, B;
int val(char c) {
    switch (c) {
        case 'T': return 10;
        case 'J': return 11;
        case 'Q': return 12;
        case 'K': return 13;
        case 'A': return 14;
    }
    return c - '0';
}
int main() {
    while (scanf("%s %s", sa, sb) == 2) {
        A.clear(); B.clear();
        for (int i = 0; sa[i]; i++) A.push_back(val(sa[i]));
        for (int i = 0; sb[i]; i++) B.push_back(val(sb[i]));
        int step = 0;
        while (A.size() && B.size() && step < 4096) {
            int u = A[0], v = B[0];
            A.pop_front(); B.pop_front();
            st.push(min(u, v)); st.push(max(u, v));
            if (u == v) continue;
            step++;
            while (st.size()) { (u > v ? A : B).push_back(st.top()); st.pop(); }
        }
        puts(A.size() && B.size() ? "play forever" : A.size() ? "A wins" : B.size() ? "B wins" : "draw game");
    }
}
