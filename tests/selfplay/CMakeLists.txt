gipfel_test(selfplay SOURCES actors_test.cpp batch_server_test.cpp pie_test.cpp random_opening_test.cpp runner_test.cpp shard_test.cpp
                    latest_evaluator_test.cpp teachers_test.cpp turn_steps_test.cpp variety_test.cpp
            USES gipfel_inference gipfel_selfplay TBB::tbb)
