#include <iostream>
#include <deque>
#include <vector>
#include <string>
using namespace std;

int main()
{
    deque<int> d[2];
    for (auto &h : d) {
        int n; cin >> n;
        while (n--) { string c; cin >> c; h.push_back(string("234567891JQKA").find(c[0])); }
    }
    vector<int> t[2];
    auto draw = [&]() { for (int i = 0; i < 2; i++) { t[i].push_back(d[i].front()); d[i].pop_front(); } };
    int turns = 0;
    while (!d[0].empty() && !d[1].empty()) {
        draw();
        turns++;
        if (t[0].back() == t[1].back()) {
            if (d[0].size() < 4 || d[1].size() < 4) { cout << "PAT" << endl; return 0; }
            draw(); draw(); draw();
        } else {
            int w = t[0].back() > t[1].back() ? 0 : 1;
            for (auto &v : t) { d[w].insert(d[w].end(), v.begin(), v.end()); v.clear(); }
        }
    }
    cout << (d[0].empty() ? 2 : 1) << " " << turns << endl;
}
