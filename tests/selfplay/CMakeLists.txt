gipfel_test(selfplay SOURCES actors_test.cpp runner_test.cpp shard_test.cpp USES gipfel_models gipfel_selfplay TBB::tbb)
