#lang racket/base
(require racket/list racket/string)
(provide (struct-out board) WIDTH new-board column open-columns drop-piece four?
         (rename-out [picture board->string]))
(define-struct board (columns next))
(define WIDTH 5)
(define HEIGHT 4)
(define (new-board) (make-board (build-vector WIDTH (lambda (_) null)) 'Red))
(define (column b c) (vector-ref (board-columns b) c))
(define (open-columns b) (filter (lambda (c) (< (length (column b c)) HEIGHT)) (range WIDTH)))
(define (drop-piece b c)
  (struct-copy board b
               [columns (for/vector #:length WIDTH ([old (board-columns b)] [i (in-naturals)])
                          (if (= i c) (append old (list (board-next b))) old))]
               [next (case (board-next b) [(Red) 'Yellow] [else 'Red])]))
(define (at b c r)
  (and (< -1 c WIDTH) (< -1 r (length (column b c))) (list-ref (column b c) r)))
(define (four? b who)
  (for*/or ([c WIDTH] [r HEIGHT] [step '((1 . 0) (0 . 1) (1 . 1) (1 . -1))])
    (for/and ([k 4]) (eq? who (at b (+ c (* k (car step))) (+ r (* k (cdr step))))))))
(define (picture b)
  (string-append*
   (for/list ([r (in-range (sub1 HEIGHT) -1 -1)])
     (string-append (build-string WIDTH (lambda (c) (if (at b c r) (string-ref (symbol->string (at b c r)) 0) #\.))) "\n"))))
(module+ main (displayln "not when required"))
