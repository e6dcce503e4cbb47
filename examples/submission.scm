;;;; A model submission: the five procedures that the first handout asks for.
;;;;
;;;;   schemely --no-solutions examples/submission.scm examples/handout.scm
;;;;   schemely grade examples/submission.scm

;;; Nodes and results

(define (make-node state parent) (list state parent))
(define (node-state node) (car node))

(define (make-result value node) (list value node))
(define (result-value result) (car result))

(define (child-nodes node get-children)
  (map (lambda (state) (make-node state node))
       (get-children (node-state node))))

;; The first of two results, unless the second's value is `better?`. `best` is #f at the start.
(define (keep-best better? best result)
  (if (or (not best) (better? (result-value result) (result-value best)))
      result
      best))

;;; Problem 1: minimax

(define (minimax start-state get-children game-end?)
  (max-player (make-node start-state '()) get-children game-end?))

(define (max-player node get-children game-end?)
  (if (game-end? (node-state node))
      (make-result -1 node)
      (fold-left (lambda (best child)
                   (keep-best > best (min-player child get-children game-end?)))
                 #f
                 (child-nodes node get-children))))

(define (min-player node get-children game-end?)
  (if (game-end? (node-state node))
      (make-result 1 node)
      (fold-left (lambda (best child)
                   (keep-best < best (max-player child get-children game-end?)))
                 #f
                 (child-nodes node get-children))))

;;; Problem 2: the coin strip

(define (coin-end? state)
  (define (packed-from? box coins)
    (or (null? coins)
        (and (= (car coins) box)
             (packed-from? (+ box 1) (cdr coins)))))
  (packed-from? 1 state))

(define (coin-gc state)
  ;; Either the first coin moves, staying to the right of `wall`, or it stays and another moves.
  (define (moves wall coins)
    (if (null? coins)
        '()
        (append (slides wall (- (car coins) 1) (cdr coins))
                (map (lambda (others) (cons (car coins) others))
                     (moves (car coins) (cdr coins))))))
  (define (slides wall box others)
    (if (= box wall)
        '()
        (cons (cons box others) (slides wall (- box 1) others))))
  (moves 0 state))

;;; Problem 3b: alpha-beta

(define (ab-minimax start-state get-children game-end? eval-fn depth)
  (define (stop? node depth)
    (or (= depth 0) (game-end? (node-state node))))
  (define (evaluate node)
    (make-result (eval-fn (node-state node)) node))
  (define (ab-max-player node depth alpha beta)
    (define (try children best alpha)
      (if (or (null? children) (>= alpha beta))
          best
          (let* ((result (ab-min-player (car children) (- depth 1) alpha beta))
                 (value (result-value result)))
            (try (cdr children) (keep-best > best result) (if (> value alpha) value alpha)))))
    (if (stop? node depth)
        (evaluate node)
        (try (child-nodes node get-children) #f alpha)))
  (define (ab-min-player node depth alpha beta)
    (define (try children best beta)
      (if (or (null? children) (>= alpha beta))
          best
          (let* ((result (ab-max-player (car children) (- depth 1) alpha beta))
                 (value (result-value result)))
            (try (cdr children) (keep-best < best result) (if (< value beta) value beta)))))
    (if (stop? node depth)
        (evaluate node)
        (try (child-nodes node get-children) #f beta)))
  (ab-max-player (make-node start-state '()) depth -inf.0 +inf.0))

;;; Problem 3c: an evaluation for Othello

;; A corner can never be flipped, a square beside an empty corner tends to give it away, and a
;; player with few moves soon has only bad ones. The pieces themselves count only at the end.
(define (othello-eval board player)
  (if (othello-end? board)
      (* 10000 (piece-difference board player))
      (- (strength board player) (strength board (opponent player)))))

(define (strength board player)
  (let ((size (board-width board)))
    (+ (* 3 (length (legal-moves board player)))
       (corner-worth board player 1 1 2 2)
       (corner-worth board player size 1 (- size 1) 2)
       (corner-worth board player 1 size 2 (- size 1))
       (corner-worth board player size size (- size 1) (- size 1)))))

(define (corner-worth board player column row inner-column inner-row)
  (define (holds? column row)
    (eq? (board-ref board column row) player))
  (cond ((holds? column row) 40)
        ((not (eq? (board-ref board column row) '-)) 0)
        (else (+ (if (holds? inner-column inner-row) -15 0)
                 (if (holds? inner-column row) -5 0)
                 (if (holds? column inner-row) -5 0)))))
