"""Connected components."""

from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, ConstU8s, I32s, I64s, i32, i64


def list_components(offsets: ConstI64s, neighbours: ConstI32s, is_in: ConstU8s, members: I32s, starts: I64s) -> int:
    """Among the nodes that are in, component c is members[starts[c]:starts[c + 1]]. Returns how many there are.

    Each edge must be listed at both of its ends.
    """
    is_seen: bytearray = bytearray(len(is_in))
    count: i64 = 0
    head: i64 = 0
    tail: i64 = 0
    root: i64
    edge: i64
    other: i32
    for root in range(len(is_in)):
        if is_seen[root] or not is_in[root]:
            continue
        starts[count] = tail
        count += 1
        is_seen[root] = True
        members[tail] = root
        tail += 1
        while head < tail:
            for edge in range(offsets[members[head]], offsets[members[head] + 1]):
                other = neighbours[edge]
                if is_in[other] and not is_seen[other]:
                    is_seen[other] = True
                    members[tail] = other
                    tail += 1
            head += 1
    starts[count] = tail
    return count
