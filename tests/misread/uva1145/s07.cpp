#include <iostream>
#include <string>
using namespace std;

int rnk(char c) { return (int)string("789TJQKA").find(c); }

string solve(string a, string b)
{
    for (int round = 0; round < 4096; round++)
    {
        if (a.empty()) return "B wins";
        if (b.empty()) return "A wins";
        size_t k = 0;
        string tied;
        while (a[k] == b[k])
        {
            tied = string(2, a[k]) + tied;
            k++;
            if (k == a.size() || k == b.size()) return "draw game";
        }
        char x = a[k], y = b[k];
        a.erase(0, k + 1);
        b.erase(0, k + 1);
        if (rnk(x) > rnk(y)) a = a + x + y + tied;
        else b = b + y + x + tied;
    }
    return "play forever";
}

int main()
{
    string a, b;
    while (cin >> a >> b) cout << solve(a, b) << endl;
    return 0;
}
