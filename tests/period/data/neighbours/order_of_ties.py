import numpy as np
import pandas as pd

lengths = np.random.RandomState(0).randint(4, size=300)
for values in lengths.tolist(), lengths[:12], lengths.astype(np.float32), lengths.reshape(10, 30):
    print(np.argsort(values).ravel()[::7].tolist(), np.asarray(values).argsort().ravel()[::7].tolist())
print(np.argpartition(-lengths, 5)[:20].tolist(), (lengths / 2).argpartition(-5)[-20:].tolist())
table = pd.DataFrame({"length": lengths, "word": lengths.astype(str)})
for ordered in table.sort_values("length"), table.sort_values(["length", "word"]), table.length.sort_values():
    print(ordered.index[::7].tolist())
print(table.sort_values(by="length", ascending=False).index[::7].tolist(), table.sort_values("length").length.dtype)
