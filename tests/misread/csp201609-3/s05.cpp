#include <iostream>
#include <string>
#include <vector>
using namespace std;
struct Role { int atk, hp; };
int main() {
    vector<Role> v[2];
    v[0].push_back({0, 30});
    v[1].push_back({0, 30});
    int n, t = 0;
    cin >> n;
    for (int i = 0; i < n; i++) {
        string s;
        cin >> s;
        if (s == "summon") {
            int p; Role r;
            cin >> p >> r.atk >> r.hp;
            v[t].insert(v[t].begin() + p, r);
        } else if (s == "attack") {
            int a, b;
            cin >> a >> b;
            v[t][a].hp -= v[t ^ 1][b].atk;
            v[t ^ 1][b].hp -= v[t][a].atk;
            if (v[t][a].hp <= 0) v[t].erase(v[t].begin() + a);
            if (v[t ^ 1][b].hp <= 0) v[t ^ 1].erase(v[t ^ 1].begin() + b);
        } else t ^= 1;
    }
    if (v[0][0].hp <= 0) cout << -1 << endl;
    else if (v[1][0].hp <= 0) cout << 1 << endl;
    else cout << 0 << endl;
    for (int k = 0; k < 2; k++) {
        cout << v[k][0].hp << endl << (int)v[k].size() - 1;
        for (size_t i = 1; i < v[k].size(); i++) cout << " " << v[k][i].hp;
        cout << endl;
    }
}
