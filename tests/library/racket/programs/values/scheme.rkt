#lang scheme
(list 1 (quote a) "s" (list) 1/2)
