#lang racket
(require "board.rkt" (prefix-in s: "search.rkt") (only-in "search.rkt" [tally searched]))

(define (score b)
  (cond [(four? b 'Red) 1000]
        [(four? b 'Yellow) -1000]
        [else (for*/sum ([c (in-range WIDTH)] [(piece r) (in-indexed (column b c))])
                (* (if (eq? piece 'Red) 1 -1) (- 3 (abs (- c 2))) (/ 1.0 (add1 r))))]))

(define (over? b) (or (four? b 'Red) (four? b 'Yellow) (null? (open-columns b))))
(define (children b) (for/list ([c (open-columns b)]) (drop-piece b c)))
(define range "a name of my own")

(module+ main
  (define final
    (for/fold ([b (new-board)]) ([turn (in-naturals)] #:break (or (over? b) (= turn 8)))
      (define-values (value next) (s:best b children over? score #:max? (even? turn) #:depth 2))
      (printf "~a. ~a ~a\n" (~a turn #:width 2 #:align 'right) (~a (board-next b) #:min-width 7) (~r value #:precision 3))
      next))
  (display (board->string final))
  (displayln (list range (searched) final)))
(displayln "before main")
