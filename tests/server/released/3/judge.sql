PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE tokens (
  hash TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  role TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  revoked_at INTEGER
);
INSERT INTO tokens VALUES('d29eae1372c396247daf62745d10c3513eb46f9f232b4527e0f5298e5dca5cd0','teacher','admin',1798701602254,NULL);
INSERT INTO tokens VALUES('339adc10ed0ad7cc0d545e9a5331b05e5c07420b2384db6a4c682424ecd6dbe5','2026001','submitter',1798725043336,NULL);
CREATE TABLE problems (
  id TEXT PRIMARY KEY,
  revision TEXT NOT NULL,
  summary TEXT NOT NULL,
  description TEXT NOT NULL,
  public_files TEXT NOT NULL
);
INSERT INTO problems VALUES('kept','4d3f1edfbf56d3aa9bdc56efaba551533566bd2789bda324310649b78c69edd6','{"id":"kept","name":"kept","revision":"4d3f1edfbf56d3aa9bdc56efaba551533566bd2789bda324310649b78c69edd6","origin":"upload","format":"judge","kind":"batch","limits":{"time_ms":2000,"memory_kib":262144},"max_score":100,"test_count":2}','{"id":"kept","name":"kept","revision":"4d3f1edfbf56d3aa9bdc56efaba551533566bd2789bda324310649b78c69edd6","origin":"upload","format":"judge","kind":"batch","limits":{"time_ms":2000,"memory_kib":262144},"max_score":100,"test_count":2,"languages":[],"function":null,"input_file":null,"output_file":null,"statement":{"html":"","files":[]},"groups":[{"name":"samples","sample":true,"max_score":0,"test_count":1},{"name":"large","sample":false,"max_score":100,"test_count":1}],"samples":[{"name":"samples/01","input":"1\n","answer":"2\n","is_cut":false}]}','{}');
CREATE TABLE submissions (
  serial INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  owner TEXT NOT NULL,
  idempotency_key TEXT,
  kind TEXT NOT NULL,
  problem TEXT NOT NULL,
  language TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  -- Of its latest run:
  run INTEGER NOT NULL,
  revision TEXT NOT NULL,
  status TEXT NOT NULL,
  queued_at INTEGER NOT NULL,
  starts INTEGER NOT NULL
);
INSERT INTO submissions VALUES(1,'74147168-46f0-489a-a65e-b35784170033','teacher','first','grade','kept','bash',1798701604539,1,'4d3f1edfbf56d3aa9bdc56efaba551533566bd2789bda324310649b78c69edd6','finished',1798701604539,1);
INSERT INTO submissions VALUES(2,'0b729cae-d6ae-4c19-a311-0b095e35b95b','teacher',NULL,'judge0','','bash',1798701604672,1,'','finished',1798701604672,1);
INSERT INTO submissions VALUES(3,'4c51c297-612a-4a04-a2d5-f52a133a47c6','teacher',NULL,'grade','kept','bash',1798701607860,1,'4d3f1edfbf56d3aa9bdc56efaba551533566bd2789bda324310649b78c69edd6','queued',1798701607860,0);
INSERT INTO submissions VALUES(4,'5a62fbf0-9564-425a-a9a9-5dc40d7334a9','teacher',NULL,'judge0','','bash',1798701607926,1,'','queued',1798701607926,0);
CREATE TABLE orders (
  submission INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE,
  document TEXT NOT NULL
);
INSERT INTO orders VALUES(1,'{"version":2,"problem":"kept","language":"bash","file_name":"main.sh","source":"ZWNobyAy"}');
INSERT INTO orders VALUES(2,'{"version":1,"language_id":46,"number_of_runs":1.0,"cpu_time_limit":5.0,"cpu_extra_time":1.0,"wall_time_limit":10.0,"memory_limit":128000.0,"stack_limit":64000.0,"max_processes_and_or_threads":60.0,"max_file_size":1024.0,"enable_per_process_and_thread_time_limit":false,"enable_per_process_and_thread_memory_limit":false,"redirect_stderr_to_stdout":false,"enable_network":false,"source_code":"ZWNobyBrZXB0"}');
INSERT INTO orders VALUES(3,'{"version":2,"problem":"kept","language":"bash","file_name":"main.sh","source":"cmVhZCBuOyBlY2hvICQoKDIgKiBuKSk="}');
INSERT INTO orders VALUES(4,'{"version":1,"language_id":46,"number_of_runs":1.0,"cpu_time_limit":5.0,"cpu_extra_time":1.0,"wall_time_limit":10.0,"memory_limit":128000.0,"stack_limit":64000.0,"max_processes_and_or_threads":60.0,"max_file_size":1024.0,"enable_per_process_and_thread_time_limit":false,"enable_per_process_and_thread_memory_limit":false,"redirect_stderr_to_stdout":false,"enable_network":false,"source_code":"ZWNobyB3YWl0ZWQ=","callback_url":"aHR0cDovL3NpdGUuZXhhbXBsZS9kb25l"}');
CREATE TABLE results (
  submission INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
  run INTEGER NOT NULL,
  revision TEXT NOT NULL,
  finished_at INTEGER NOT NULL,
  verdict TEXT NOT NULL,
  score REAL,
  max_score REAL,
  document TEXT NOT NULL,
  PRIMARY KEY (submission, run)
);
INSERT INTO results VALUES(1,1,'4d3f1edfbf56d3aa9bdc56efaba551533566bd2789bda324310649b78c69edd6',1798701604620,'WA',0.0,100.0,'{"version":1,"problem":"kept","sandbox":{"isolation":"namespaces","memory":"rss"},"limits":{"time_ms":2000,"memory_kib":262144},"submissions":[{"path":"main.sh","language":"bash","verdict":"WA","score":0,"max_score":100,"compile_log":"","message":"large/01: line 1, token 1: expected 4, got 2","notes":[],"groups":[{"name":"samples","verdict":"AC","score":0,"max_score":0},{"name":"large","verdict":"WA","score":0,"max_score":100}],"tests":[{"name":"samples/01","verdict":"AC","cpu_ms":2.058,"wall_ms":9.606,"memory_kib":6140,"message":"","credit":1,"sample":true},{"name":"large/01","verdict":"WA","cpu_ms":1.8,"wall_ms":3.136,"memory_kib":6132,"message":"line 1, token 1: expected 4, got 2","credit":0,"sample":false,"output":"2\n","error_output":""}]}]}');
INSERT INTO results VALUES(2,1,'',1798701604704,'AC',0.0,0.0,'{"version":1,"status_id":3,"stdout":"a2VwdAo=","stderr":"","compile_output":"","message":"","run":{"exit_code":0,"exit_signal":0,"cpu_us":2504,"wall_us":6603,"memory_bytes":6459392}}');
CREATE TABLE pending_upgrades (name TEXT PRIMARY KEY);
CREATE TABLE converted_revisions (original TEXT PRIMARY KEY, converted TEXT);
CREATE TABLE callbacks (submission INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE);
INSERT INTO callbacks VALUES(4);
CREATE TABLE rejudgings (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  created_at INTEGER NOT NULL,
  author TEXT NOT NULL,
  problem TEXT NOT NULL
);
CREATE TABLE rejudged (
  rejudging INTEGER NOT NULL REFERENCES rejudgings,
  submission INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
  run INTEGER NOT NULL,
  PRIMARY KEY (rejudging, submission)
);
CREATE TABLE students (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE,
  full_name TEXT NOT NULL,
  student_id TEXT NOT NULL
);
INSERT INTO students VALUES(1,'2026001','Pupil One','2026001');
CREATE TABLE secret (value TEXT NOT NULL);
INSERT INTO secret VALUES('BAF60B4DB519F1B06AE27124A1C53AB7B68C24B51E42EA88DCBB3676337145D7');
CREATE TABLE thaws (contest TEXT PRIMARY KEY, time INTEGER NOT NULL);
CREATE TABLE extra_time (
  contest TEXT NOT NULL,
  owner TEXT NOT NULL,
  seconds INTEGER NOT NULL,
  PRIMARY KEY (contest, owner)
);
CREATE TABLE clarifications (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  contest TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  asker TEXT NOT NULL,
  addressee TEXT NOT NULL,
  reply_to INTEGER NOT NULL,
  problem TEXT NOT NULL,
  text TEXT NOT NULL,
  idempotency_key TEXT
);
CREATE TABLE changes (number INTEGER PRIMARY KEY AUTOINCREMENT, submission INTEGER NOT NULL);
INSERT INTO changes VALUES(2,0);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('submissions',4);
INSERT INTO sqlite_sequence VALUES('students',1);
INSERT INTO sqlite_sequence VALUES('changes',2);
CREATE UNIQUE INDEX valid_tokens ON tokens (name) WHERE revoked_at IS NULL;
CREATE UNIQUE INDEX submissions_by_key ON submissions (owner, idempotency_key)
  WHERE idempotency_key IS NOT NULL;
CREATE INDEX submissions_by_kind ON submissions (kind);
CREATE INDEX submissions_by_owner ON submissions (kind, owner);
CREATE INDEX submissions_by_problem ON submissions (problem);
CREATE INDEX unfinished_submissions ON submissions (queued_at) WHERE status <> 'finished';
CREATE INDEX rejudged_by_submission ON rejudged (submission);
CREATE INDEX changes_by_submission ON changes (submission);
CREATE TRIGGER keep_latest_change BEFORE INSERT ON changes
  BEGIN DELETE FROM changes WHERE submission = new.submission; END;
CREATE TRIGGER submission_added AFTER INSERT ON submissions WHEN new.kind = 'grade'
  BEGIN INSERT INTO changes (submission) VALUES (new.serial); END;
CREATE TRIGGER submission_judged AFTER UPDATE OF status ON submissions
  WHEN new.kind = 'grade' AND 'finished' IN (old.status, new.status)
  BEGIN INSERT INTO changes (submission) VALUES (new.serial); END;
CREATE TRIGGER submission_removed AFTER DELETE ON submissions WHEN old.kind = 'grade'
  BEGIN INSERT INTO changes (submission) VALUES (old.serial); END;
CREATE TRIGGER token_added AFTER INSERT ON tokens
  BEGIN INSERT INTO changes (submission) VALUES (0); END;
CREATE TRIGGER token_revoked AFTER UPDATE ON tokens
  BEGIN INSERT INTO changes (submission) VALUES (0); END;
COMMIT;
PRAGMA application_id = 1786078311;
PRAGMA user_version = 3;
