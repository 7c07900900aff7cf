"""CSP 201609-3: one narrow mistake a solution."""

MISTAKES = {
    "pool_256_minions": "minions live in a pool whose ids are bytes; a veteran is overwritten",
    "turn_buffer_100": "commands of one turn are buffered in 100 slots",
    "turn_count_signed_char": "turn counter is a signed char, player is (t % 2 == 1)",
    "first_end_ignored": "an opening empty turn does not pass the move",
    "last_turn_of_1000_unflushed": "loop reads at most 999 commands",
    "n0_prints_no_counts": "special case for n = 0 leaves the count lines empty",
    "zero_attack_is_empty_slot": "compaction after a death takes attack 0 for an empty slot",
    "remove_by_value": "list.remove on the stats as before the fight takes the first twin",
    "attack_7_not_shifted": "closing a full row moves health from slot 7 but not attack",
    "full_row_overruns_enemy_hero": "a shift copies slot 8, the second hero, and clears it",
    "second_hero_exact_zero": "first player wins only below 0; the other branch is right",
    "dead_hero_removed": "a hero dying at exactly 0 is erased like a minion",
    "double_kill_same_index": "dead positions kept in a dict keyed by position only",
    "damage_byte_total": "total damage of minion kept in a signed char",
    "hero_print_two_digits": "its own printer handles one digit after a minus sign",
}


def solve(text, bug=None):
    cmds = [line.split() for line in text.splitlines() if line.strip()][1:]
    if bug == "n0_prints_no_counts" and not cmds:
        return "0\n30\n\n30\n\n"
    if bug == "last_turn_of_1000_unflushed":
        cmds = cmds[:999]
    if bug == "first_end_ignored" and cmds[:1] == [["end"]]:
        cmds = cmds[1:]
    rows = [[[0, 30, 30]], [[0, 30, 30]]]
    pool, made, turn, inturn = {}, 0, 0, 0
    for cmd, *args in cmds:
        v = list(map(int, args))
        me = turn % 2
        if bug == "turn_count_signed_char" and turn & 128:
            me = 0
        own, foe = rows[me], rows[1 - me]
        if cmd == "end":
            turn, inturn = turn + 1, 0
            continue
        inturn += 1
        if bug == "turn_buffer_100" and inturn > 100:
            continue
        if cmd == "summon":
            m = [v[1], v[2], v[2]]
            if bug == "pool_256_minions":
                old = pool.setdefault(made % 256, m)
                old[:] = m
                m = old
                made += 1
            own.insert(v[0], m)
            continue
        x, y = v
        u, d = own[x], foe[y]
        before = {me: u[:2], 1 - me: d[:2]}
        u[1] -= d[0]
        d[1] -= u[0]
        if bug == "damage_byte_total":
            for m in (u, d) if y else (u,):
                m[1] = m[2] - ((m[2] - m[1] + 128) % 256 - 128)
        dead = [(s, i) for s, i in ((me, x), (1 - me, y)) if i and rows[s][i][1] <= 0]
        if bug == "dead_hero_removed" and y == 0 and d[1] == 0:
            foe.pop(0)
        if bug == "double_kill_same_index":
            dead = list({i: (s, i) for s, i in dead}.values())
        for s, i in dead:
            r = rows[s]
            if bug == "remove_by_value":
                r[i][:2] = before[s]
                i = next(j for j in range(1, len(r)) if r[j][:2] == before[s])
            full = len(r) == 8
            sixth = r[6][0] if full else 0
            r.pop(i)
            if full and i < 7 and bug == "attack_7_not_shifted":
                r[6][0] = sixth
            if full and s == 0 and bug == "full_row_overruns_enemy_hero":
                rows[1][0][1] = 0
            if bug == "zero_attack_is_empty_slot":
                r[1:] = [m for m in r[1:] if m[0]]
    h = [r[0][1] for r in rows]
    out = [1 if h[1] <= (-1 if bug == "second_hero_exact_zero" else 0) else -1 if h[0] <= 0 else 0]
    for r, x in zip(rows, h, strict=False):
        out.append(f"-{-x % 10}" if x < 0 and bug == "hero_print_two_digits" else x)
        out.append(" ".join(map(str, [len(r) - 1] + [m[1] for m in r[1:]])))
    return "".join(f"{x}\n" for x in out)
