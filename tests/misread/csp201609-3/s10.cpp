#include <iostream>
#include <string>
using namespace std;
const int N = 7;
int A[2][10], H[2][10];

void leave(int w, int k) {
    for (int i = k; i < N - 1; ++i) { A[w][i] = A[w][i+1]; H[w][i] = H[w][i+1]; }
    A[w][N-1] = H[w][N-1] = 0;
}

int main() {
    H[0][0] = H[1][0] = 30;
    int n, w = 0;
    cin >> n;
    for (string c; n-- && cin >> c;) {
        if (c == "summon") {
            int k; cin >> k;
            for (int i = N - 1; i > k; --i) { A[w][i] = A[w][i-1]; H[w][i] = H[w][i-1]; }
            cin >> A[w][k] >> H[w][k];
        } else if (c == "attack") {
            int x, y, o = 1 - w; cin >> x >> y;
            H[w][x] -= A[o][y];
            H[o][y] -= A[w][x];
            if (H[w][x] <= 0) leave(w, x);
            if (y > 0 && H[o][y] <= 0) leave(o, y);
        } else w = 1 - w;
    }
    cout << (H[1][0] <= 0) - (H[0][0] <= 0) << endl;
    for (w = 0; w < 2; ++w) {
        int m = 0;
        for (int i = 1; i < N; ++i) if (H[w][i] > 0) ++m;
        cout << H[w][0] << endl << m;
        for (int i = 1; i <= m; ++i) cout << " " << H[w][i];
        cout << endl;
    }
}
