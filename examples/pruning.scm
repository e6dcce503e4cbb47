;;;; The pruning exercise, worked on a made-up tree of the second handout's shape.
;;;;
;;;;   schemely examples/pruning.scm
;;;;   schemely tree examples/trees/exercise.txt --svg exercise.svg       the same tree

(define tree
  (game-tree 3 '(2 9 1   4 1 7   7 7 6
                 3 1 7   0 6 6   9 0 7
                 4 3 9   1 5 0   0 0 8
                 0 6 3   6 0 8   3 7 7
                 8 3 5   3 3 7   4 0 6
                 8 1 2   4 1 5   8 6 8
                 3 4 4   9 7 8   6 9 0
                 7 3 6   6 2 5   8 5 1
                 7 8 1   2 8 6   5 7 0)))

;; The interior values, a level at a time.
(tree-values tree)

;; (a) and (b): the leaves that need no checking, in each order.
(tree-pruned tree 'left-to-right)
(tree-pruned tree 'right-to-left)

(print-tree tree 'right-to-left)
