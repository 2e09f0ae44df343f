fn solution(rows: Vec<Vec<i32>>, words: &[&str], offset: i64) -> Vec<i64> {
    println!("{:?}", words);
    let pairs = rows.iter().zip(words).filter(|(_, word)| !word.is_empty());
    pairs.map(|(row, word)| row.iter().sum::<i32>() as i64 + word.len() as i64 + offset).collect()
}
