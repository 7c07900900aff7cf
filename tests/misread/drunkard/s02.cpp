#include <iostream>
#include <queue>
using namespace std;

int main() {
    queue<int> p1, p2;
    for (int i = 0; i < 10; i++) {
        int c;
        cin >> c;
        if (i < 5) p1.push(c); else p2.push(c);
    }
    int hod = 0;
    while (hod < 1000000 && !p1.empty() && !p2.empty()) {
        int a = p1.front(); p1.pop();
        int b = p2.front(); p2.pop();
        if (a > b || (a == 0 && b == 9)) {
            p1.push(a); p1.push(b);
        } else {
            p2.push(a); p2.push(b);
        }
        hod++;
    }
    if (p1.empty()) cout << "second " << hod;
    else if (p2.empty()) cout << "first " << hod;
    else cout << "botva";
    cout << endl;
}
