#include <iostream>
#include <list>
#include <string>
struct Minion { int attack, health; };
std::list<Minion> field[2];
int hero[2] = {30, 30};

std::list<Minion>::iterator at(int p, int k) { return std::next(field[p].begin(), k - 1); }
void sweep() {
    for (auto &f : field) f.remove_if([](const Minion &m) { return m.health <= 0; });
}

int main() {
    int n, p = 0;
    std::cin >> n;
    while (n--) {
        std::string cmd;
        std::cin >> cmd;
        if (cmd == "summon") {
            int k, a, h;
            std::cin >> k >> a >> h;
            field[p].insert(at(p, k), Minion{a, h});
        } else if (cmd == "attack") {
            int x, y;
            std::cin >> x >> y;
            auto m = at(p, x);
            if (y == 0) hero[1 - p] -= m->attack;
            else {
                auto e = at(1 - p, y);
                e->health -= m->attack;
                m->health -= e->attack;
            }
        } else {
            sweep();
            p = 1 - p;
        }
    }
    sweep();
    std::cout << (hero[1] <= 0 ? 1 : hero[0] <= 0 ? -1 : 0) << '\n';
    for (int i = 0; i < 2; i++) {
        std::cout << hero[i] << '\n' << field[i].size();
        for (auto &m : field[i]) std::cout << ' ' << m.health;
        std::cout << '\n';
    }
}
