// A solution to CSP 201609-3 with one narrow mistake. Find it with:
//     cardsim stress hearthstone examples/wrong_hearthstone.cpp
#include <iostream>
#include <string>

struct Character {
    int attack, health;
};

Character side[2][1001];  // The hero is at 0, and the minions follow.
int minions[2];

void remove_if_dead(int player, int position) {
    if (position == 0 || side[player][position].health > 0) return;
    for (int i = position; i < minions[player] && i < 6; i++) side[player][i] = side[player][i + 1];
    minions[player]--;
}

int main() {
    side[0][0] = side[1][0] = {0, 30};
    int n, me = 0;
    std::cin >> n;
    for (std::string command; n-- > 0 && std::cin >> command;) {
        if (command == "summon") {
            int position, attack, health;
            std::cin >> position >> attack >> health;
            for (int i = ++minions[me]; i > position; i--) side[me][i] = side[me][i - 1];
            side[me][position] = {attack, health};
        } else if (command == "attack") {
            int x, y;
            std::cin >> x >> y;
            side[me][x].health -= side[1 - me][y].attack;
            side[1 - me][y].health -= side[me][x].attack;
            remove_if_dead(me, x);
            remove_if_dead(1 - me, y);
        } else {
            me = 1 - me;
        }
    }
    std::cout << (side[1][0].health <= 0) - (side[0][0].health <= 0) << '\n';
    for (int player = 0; player < 2; player++) {
        std::cout << side[player][0].health << '\n' << minions[player];
        for (int i = 1; i <= minions[player]; i++) std::cout << ' ' << side[player][i].health;
        std::cout << '\n';
    }
}
