// The plain programs that cardsim is measured against: std::deque and std::shuffle.
//
//   baseline solve                                   UVa 1145, from standard input
//   baseline simulate DEALS RANKS SUITS PRESET       prints seconds, then verdict counts
//
// Like the accepted UVa solution, it proves nothing: it calls a game endless after 4096 rounds.
// With A's cards picked up first, many games end later than that, so there it looks for a repeat.
// With shuffles, every game is played to its end.
#include <algorithm>
#include <chrono>
#include <deque>
#include <functional>
#include <iostream>
#include <map>
#include <random>
#include <string>
#include <vector>

using Hand = std::deque<int>;
enum PickUp { NATURAL, LOSER_FIRST, A_FIRST, SORTED, RANDOM };
enum Verdict { A_WINS, B_WINS, DRAW, ENDLESS };
const int CUTOFF = 4096;
std::mt19937_64 generator(1);

// A template, so that each preset compiles to the loop that one would write for it alone.
template <PickUp pick_up, int face_down, bool draw_on_run_out, bool upset>
Verdict play(Hand& a, Hand& b) {
    static std::vector<int> table;
    static Hand marked_a, marked_b;
    for (long round = 0; round < CUTOFF || pick_up == A_FIRST || pick_up == RANDOM; round++) {
        if (pick_up == A_FIRST) {
            if (round > 0 && a == marked_a && b == marked_b) return ENDLESS;
            if ((round & (round - 1)) == 0) marked_a = a, marked_b = b;
        }
        if (a.empty()) return B_WINS;
        if (b.empty()) return A_WINS;
        table.clear();
        int x, y;
        for (int hidden = 0;; hidden = hidden ? hidden - 1 : face_down) {
            if (a.empty() || b.empty())
                return draw_on_run_out || a.size() == b.size() ? DRAW : a.empty() ? B_WINS : A_WINS;
            x = a.front(), y = b.front();
            a.pop_front(), b.pop_front();
            if (!hidden && x != y) break;
            table.push_back(x), table.push_back(y);
        }
        bool a_wins = (x > y) != (upset && std::min(x, y) == 0 && std::max(x, y) == 9);
        Hand& winner = a_wins ? a : b;
        if (pick_up == A_FIRST) {
            for (size_t i = 0; i < table.size(); i += 2) winner.push_back(table[i]);
            winner.push_back(x);
            for (size_t i = 1; i < table.size(); i += 2) winner.push_back(table[i]);
            winner.push_back(y);
        } else if (pick_up == SORTED || pick_up == RANDOM) {
            table.push_back(x), table.push_back(y);
            if (pick_up == SORTED) std::sort(table.begin(), table.end(), std::greater<int>());
            if (pick_up == RANDOM) std::shuffle(table.begin(), table.end(), generator);
            for (int card : table) winner.push_back(card);
        } else {
            bool b_first = a_wins != (pick_up == NATURAL);
            winner.push_back(b_first ? y : x), winner.push_back(b_first ? x : y);
            for (size_t i = table.size(); i > 0; i -= 2)
                winner.push_back(table[i - 2 + b_first]), winner.push_back(table[i - 1 - b_first]);
        }
    }
    return ENDLESS;
}

// Three cards face down; a player who runs out loses.
Verdict play_with_won_piles(Hand& a, Hand& b) {
    static std::vector<int> table, won[2];
    Hand* hands[] = {&a, &b};
    auto cards = [&](int player) { return hands[player]->size() + won[player].size(); };
    auto lay = [&](int player) {
        if (hands[player]->empty()) {
            std::shuffle(won[player].begin(), won[player].end(), generator);
            hands[player]->assign(won[player].begin(), won[player].end());
            won[player].clear();
        }
        table.push_back(hands[player]->front());
        hands[player]->pop_front();
        return table.back();
    };
    table.clear(), won[0].clear(), won[1].clear();
    for (int hidden = 0; cards(0) && cards(1);) {
        int x = lay(0), y = lay(1);
        if (hidden) {
            hidden--;
        } else if (x == y) {
            hidden = 3;
        } else {
            for (int card : table) won[y > x].push_back(card);
            table.clear();
        }
    }
    return cards(0) ? A_WINS : cards(1) ? B_WINS : DRAW;
}

void solve() {
    const std::string ranks = "789TJQKA";
    const char* words[] = {"A wins", "B wins", "draw game", "play forever"};
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    for (std::string first, second; std::cin >> first >> second;) {
        Hand a, b;
        for (char card : first) a.push_back(ranks.find(card));
        for (char card : second) b.push_back(ranks.find(card));
        std::cout << words[play<NATURAL, 0, false, false>(a, b)] << '\n';
    }
}

void simulate(long deals, int ranks, int suits, const std::string& preset) {
    const std::map<std::string, Verdict (*)(Hand&, Hand&)> presets = {
        {"UVA1145", play<NATURAL, 0, false, false>}, {"CF546C", play<LOSER_FIRST, 0, false, false>},
        {"DRUNKARD", play<A_FIRST, 0, false, true>}, {"CODINGAME", play<A_FIRST, 3, true, false>},
        {"HS08WAR", play<NATURAL, 1, false, false>}, {"SORTED", play<SORTED, 0, false, false>},
        {"random", play<RANDOM, 0, false, false>},
        {"random, 3 face down", play<RANDOM, 3, false, false>},
        {"won pile, 3 face down", play_with_won_piles},
    };
    auto play_preset = presets.at(preset);
    std::vector<int> deck;
    for (int card = 0; card < ranks * suits; card++) deck.push_back(15 - ranks + card / suits);
    auto half = deck.begin() + (deck.size() + 1) / 2;
    long counts[4] = {};
    auto start = std::chrono::steady_clock::now();
    for (long deal = 0; deal < deals; deal++) {
        std::shuffle(deck.begin(), deck.end(), generator);
        Hand a(deck.begin(), half), b(half, deck.end());
        counts[play_preset(a, b)]++;
    }
    std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    for (long count : counts) std::cout << ' ' << count;
    std::cout << '\n';
}

int main(int argc, char** argv) {
    if (argc == 6)
        simulate(std::stol(argv[2]), std::stoi(argv[3]), std::stoi(argv[4]), argv[5]);
    else
        solve();
}
