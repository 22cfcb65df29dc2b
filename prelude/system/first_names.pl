% first_names.pl: the global names that Hornlet has had from its first release, besides those of
% standard.pl. This list is closed: the build marks every other global name as *newer*.
%
% A program that was written before a name came may use it for a predicate of its own, so a newer
% name gives way entirely. A clause may assert it and then call it, a module may assert it though a
% library has exported it there, and after abolish/1 it is unknown.
:- module(first_names, [first_name/1]).
:- import_only.

first_name(Name/Arity) :-
    names(Arities, Names),
    memberchk(Arity, Arities),
    memberchk(Name, Names).

names([0], [abolish_all_tables, abort, flush, garbage_collect, main, make, nospyall, notrace,
      otherwise, seen, told, trace, tracing, tty_clear, ttyflush]).
names([0, 1], [help, nodebug, reset_gensym, run_tests]).
names([0, 1, 2], [debugging, listing, maybe]).
names([0, 1, 3], [debug]).
names([0, 2], [statistics]).
names([1], [$, abolish_table_subgoals, apropos, arithmetic_function, assertion, at_halt, attvar,
      consult, context_module, current_key, current_module, cyclic_term, date, del_attrs,
      delete_file, det, disassemble, empty_assoc, empty_heap, encoding, end_tests, ensure_loaded,
      erase, exists_directory, exists_file, exists_source, expects_dialect, export, get_single_char,
      get_time, getrand, ignore, import, instantiation_error, is_absolute_file_name, is_alnum,
      is_alpha, is_ascii, is_assoc, is_cntrl, is_csym, is_csymf, is_digit, is_endline, is_graph,
      is_heap, is_list, is_lower, is_newline, is_ordset, is_period, is_punct, is_quote, is_rbtree,
      is_set, is_space, is_stream, is_upper, is_white, leash, license, load_test_files,
      make_directory, meta_predicate, mode, module_transparent, nb_delete, nospy, not,
      open_null_stream, ord_empty, prompt1, proper_list, public, rational, rb_empty, rb_new,
      reconsult, representation_error, resource_error, see, seeing, set_random, set_test_options,
      setrand, sleep, spy, string, style_check, syntax_error, table, tell, telling, thread_local,
      time, tnot, uninstantiation_error, unload_file, visible, volatile, why, why_not]).
names([1, 2], [assert, autoload, begin_tests, display, displayq, distinct, get, get0, load_files,
      print, put, reexport, search_tree, skip, source_file, tab, use_module, writef, writeln]).
names([1, 2, 3], [append, format, portray_clause]).
names([1, 2, 3, 4, 5], [\]).
names([1, 2, 5], [readln]).
names([1, 3], [random]).
names([1, 4], [numbervars]).
names([2], [=@=, ?=, '[|]', \=@=, abolish, abs, access_file, acos, apply, asin, asserta, assertz,
      assoc_to_keys, assoc_to_list, assoc_to_values, atan, atom_number, atom_prefix, atom_string,
      atom_to_chars, b_getval, b_setval, call_cleanup, call_nth, call_with_time_limit, ceiling,
      char_type, character_count, checklist, clumped, code_type, complement, contains_term,
      contains_var, copy_stream_data, copy_term_nat, cos, current_predicate, date_time_stamp,
      day_of_the_week, dcg_translate_rule, del_attr, dif, directory_files, domain_error,
      downcase_atom, duplicate_term, edges, expand_goal, expand_term, file_base_name,
      file_directory_name, flatten, floor, forall, foreach, free_of_term, free_of_var, freeze,
      frozen, gensym, get_attrs, get_flag, getenv, group_pairs_by_key, heap_size, heap_to_list,
      initialization, instance, is_of_type, last, limit, line_count, line_position, list_to_assoc,
      list_to_heap, list_to_ord_set, list_to_rbtree, list_to_set, locale_sort, log, log10, max_list,
      member, memberchk, min_list, module_property, msort, must_be, name, nb_current, nb_getval,
      nb_setval, nonground, normalize_space, number_string, number_to_chars, offset,
      open_chars_stream, open_string, ord_disjoint, ord_list_to_assoc, ord_list_to_rbtree,
      ord_memberchk, ord_seteq, ord_subset, order_by, pairs_keys, pairs_values, permutation,
      phrase_from_stream, prefix, print_message, prolog_load_context, prompt, proper_length,
      put_attrs, random_member, random_permutation, rb_keys, rb_size, rb_visit, read_from_chars,
      read_line_to_string, reverse, round, same_length, same_term, set_flag, set_prolog_stack,
      set_stream, sign, sin, size_file, source_location, sqrt, string_chars, string_codes,
      string_length, string_lines, string_lower, string_to_atom, string_to_list, string_upper,
      sub_term, sub_var, subset, subsumes, subsumes_chk, succ, sum_list, sumlist, tan, term_attvars,
      term_hash, term_singletons, term_size, term_to_atom, text_to_string, time_file, to_lower,
      to_upper, transitive_closure, transpose_pairs, transpose_ugraph, type_error, unknown,
      upcase_atom, upper_lower, var_number, variant, vertices, when, with_output_to,
      with_output_to_chars, write_to_chars]).
names([2, 3], [absolute_file_name, atomic_list_concat, atomics_to_string, concat_atom,
      csv_read_file, csv_write_file, existence_error, map_assoc, max_member, min_member, option,
      ord_intersect, phrase_from_file, rb_map, read_line_to_codes, read_stream_to_codes, recorda,
      recorded, recordz, sformat, swritef, term_string, top_sort, varnumbers]).
names([2, 3, 4], [ord_intersection, ord_union, same_functor]).
names([2, 3, 4, 5, 6], [^]).
names([2, 3, 4, 5, 6, 7], [maplist]).
names([2, 3, 4, 5, 6, 7, 8, 9], [/, >>]).
names([3], [add_edges, add_vertices, argv_options, atan2, atom_to_term, atomic_concat, between,
      call_dcg, call_with_depth_limit, call_with_inference_limit, catch_with_backtrace, clause,
      compose, compound_name_arguments, compound_name_arity, connect_ugraph, convlist, copy_term,
      create_prolog_flag, csv_read_file_row, csv_read_stream, csv_write_stream, date_time_value,
      del_edges, del_vertices, delete, directory_file_path, exclude, file_name_extension, flag,
      format_time, format_to_chars, gen_assoc, get_attr, get_string_code, include, indent_lines,
      intersection, map_list_to_pairs, mapargs, mapsubterms, mapsubterms_var, max_assoc,
      max_var_number, merge, merge_heaps, merge_options, merge_set, min_assoc, nb_setarg, neighbors,
      neighbours, nextto, nth_clause, numlist, occurrences_of_term, occurrences_of_var,
      ord_add_element, ord_del_element, ord_selectchk, ord_subtract, ord_symdiff, pairs_keys_values,
      permission_error, plus, pow, predsort, print_message_lines, put_attr, random_between,
      random_select, random_subseq, randseq, randset, rb_in, rb_lookup, rb_max, rb_min, reachable,
      read_file_to_codes, read_file_to_string, read_file_to_terms, read_term_from_atom,
      read_term_from_chars, setarg, setup_call_cleanup, singleton_heap, stamp_date_time,
      stream_position_data, string_code, string_concat, strip_module, sub_atom_icasechk,
      sub_term_shared_variables, sublist, subtract, term_factorized, term_subsumer, term_variables,
      text_concat, ugraph_union, unifiable, union, varnumbers_names, vertices_edges_to_ugraph,
      write_length]).
names([3, 4], [aggregate, aggregate_all, ansi_format, csv, nth0, nth1, rb_delete, select,
      select_option, selectchk]).
names([3, 5], [get_assoc, min_of_heap, read_string]).
names([4], [add_to_heap, del_assoc, del_max_assoc, del_min_assoc, delete_from_heap, divmod, findall,
      get_from_heap, group_by, put_assoc, random_numlist, random_perm2, rb_apply, rb_del_max,
      rb_del_min, rb_fold, rb_insert, rb_insert_new, rb_next, rb_previous,
      setup_call_catcher_cleanup, sort, split_string]).
names([4, 5], [findnsols, foldsubterms, partition, rb_update]).
names([4, 5, 6, 7], [foldl, scanl]).
names([5], [sub_string]).
