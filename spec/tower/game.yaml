# Each of nine rows has its safe columns drawn. The player climbs by picking one column a row.
fields:
  difficulty:
    one_of:
      easy: {safe: 3, columns: 4}
      medium: {safe: 2, columns: 3}
      hard: {safe: 1, columns: 2}
      expert: {safe: 1, columns: 3}
      master: {safe: 1, columns: 4}
draw: {rows: 9, below: columns, count: safe, selection: remove}
outcome: {kind: set}
pay: {kind: chance, backs: picks}
