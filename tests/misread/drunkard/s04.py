k1 = input().split()
k2 = input().split()
step = 1
while step <= 1000000:
    if len(k1) == 0:
        print("second " + str(step))
        exit()
    if len(k2) == 0:
        print("first " + str(step))
        exit()
    pair = [k1[0], k2[0]]
    del k1[0], k2[0]
    if pair == ["0", "9"]:
        k1 = k1 + pair
    elif pair == ["9", "0"] or pair[0] < pair[1]:
        k2 = k2 + pair
    else:
        k1 = k1 + pair
    step += 1
print("botva")
