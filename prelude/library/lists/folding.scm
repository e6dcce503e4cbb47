;;;; Folding a list into one value.

;;; Calls `(combine element result)` on each element from left to right, with `initial` as the first
;;; result. Given several lists, it passes one element of each.
(define (fold combine initial items . more)
  (cond ((null? more) (fold-one combine initial items 'fold))
        ((null? (cdr more)) (fold-two combine initial items (car more)))
        (else (fold (lambda (tails result) (%apply-to-cars combine tails result))
                    initial
                    (rows-of-tails (cons items more) 'fold)))))

(define (fold-two combine result a b)
  (if (and (pair? a) (pair? b))
      (fold-two combine (combine (car a) (car b) result) (cdr a) (cdr b))
      (begin (null-list? b 'fold)
             (null-list? a 'fold)
             result)))

(define (fold-one combine initial items caller)
  (let loop ((rest items) (result initial))
    (cond ((pair? rest) (loop (cdr rest) (combine (car rest) result)))
          ((null? rest) result)
          (else (error:wrong-type-argument rest caller)))))

;; Turns a procedure of several elements into one that takes them as a row.
(define (spread-row procedure)
  (lambda (row) (apply procedure row)))

;; Likewise, for a procedure that takes a result after the elements.
(define (spread-before combine)
  (lambda (row result) (apply combine (append row (list result)))))

;;; Like `fold`, but calls `(combine result element)`.
(define (fold-left combine initial items . more)
  (if (null? more)
      (let loop ((rest items) (result initial))
        (cond ((pair? rest) (loop (cdr rest) (combine result (car rest))))
              ((null? rest) result)
              (else (error:wrong-type-argument rest 'fold))))
      (fold-left (lambda (result tails) (%apply-to-cars combine (cons (list result) tails)))
                 initial
                 (rows-of-tails (cons items more) 'fold))))

;;; Like `fold`, but goes from right to left.
(define (fold-right combine initial items . more)
  (if (null? more)
      (if (null? items)
          initial
          (fold-ending-in-tail-call combine initial (%reversed items 'fold-right)))
      (fold-right (spread-before combine) initial (%rows (cons items more) 'fold-right))))

;; The list is not empty. As in MIT Scheme the last call is a tail call, so that an error in it can
;; be restarted.
(define (fold-ending-in-tail-call combine initial items)
  (let ((last (let loop ((rest items) (result initial))
                (if (null? (cdr rest))
                    (cons (car rest) result)
                    (loop (cdr rest) (combine (car rest) result))))))
    (combine (car last) (cdr last))))

;;; Like `fold`, but starts with the first element. The result for an empty list is `default`.
(define (reduce combine default items)
  (cond ((pair? items) (fold-one combine (car items) (cdr items) 'reduce))
        ((null? items) default)
        (else (error:wrong-type-argument items 'reduce))))

;;; Like `reduce`, but calls `(combine result element)`.
(define (reduce-left combine default items)
  (cond ((null? items) default)
        ((list? items) (fold-left combine (car items) (cdr items)))
        (else (error:wrong-type-argument items 'reduce-left))))

;;; Like `reduce`, but goes from right to left.
(define (reduce-right combine default items)
  (let ((reversed (%reversed items 'reduce-right)))
    (cond ((null? reversed) default)
          ((null? (cdr reversed)) (car reversed))
          (else (fold-ending-in-tail-call combine (car reversed) (cdr reversed))))))

;;; Like `fold`, but passes each tail of the list instead of each element.
(define (pair-fold combine initial items . more)
  (fold (spread-before combine) initial (rows-of-tails (cons items more) 'pair-fold)))

;;; Like `fold-right`, but passes each tail of the list instead of each element.
(define (pair-fold-right combine initial items . more)
  (fold-right (spread-before combine) initial (rows-of-tails (cons items more) 'pair-fold-right)))

;;; Like `for-each`, but passes each tail of the list instead of each element.
(define (pair-for-each procedure items . more)
  (for-each (spread-row procedure) (rows-of-tails (cons items more) 'pair-for-each)))

;; The lists as one row, their cdrs as the next, until one list ends.
(define (rows-of-tails lists caller)
  (%rows lists caller #t))

;; Like `spread-row`, but reads the elements as late as it can, since a call may change the next.
(define (spread-tails procedure)
  (lambda (tails) (%apply-to-cars procedure tails)))

;;; The lists in a list, appended.
(define (concatenate lists)
  (reduce-right append '() lists))

;;; Like `concatenate`, but joins the lists by changing their last pairs.
(define (concatenate! lists)
  (reduce-right append! '() lists))
